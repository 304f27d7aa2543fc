import { isDistinct, RecordMask } from '../../agent/record-mask.ts';
import type { History } from '../storage/history/history.ts';
import type { Secret } from '../storage/secrets.ts';

/** Masks passwords in the past tasks whose text holds them, which were stored before anyone knew what they were. */
export function forgetPasswords(history: History, passwords: readonly string[]): void {
  if (passwords.length === 0) return;
  const mask = new RecordMask(() => []);
  mask.add(passwords);
  for (const { id, text } of history.search().tasks) {
    const past = mask.apply(text) === text ? null : history.get(id);
    if (past) history.save(mask.apply(past));
  }
}

/** For a secret that the user has just saved. */
export function forgetSecret(history: History, secret: Secret): void {
  if (isDistinct(secret)) forgetPasswords(history, [secret.value]);
}

/** A saved secret never reaches a model, even from the user's own words. It is given the placeholder instead. */
export function withPlaceholders(text: string, secrets: readonly Secret[]): string {
  return secrets
    .filter(isDistinct)
    .reduce((result, { name, value }) => result.replaceAll(value, () => `{{secret:${name}}}`), text);
}
