import { setTimeout as sleep } from 'node:timers/promises';
import { app, BrowserWindow } from 'electron';
import { classifyHost } from '../../policy/address.ts';
import { Tabs } from '../tabs/tabs.ts';
import { CHECKS, type Check } from './checks.ts';
import type { CheckResult } from './report.ts';
import { ANSWER_MS, StandInGate } from './stand-in-gate.ts';
import { startWitness, type Witness } from './witness.ts';

const CHECK_MS = 15_000;
const POLL_MS = 20;
/** For what the last check let slip to arrive. */
const LAST_WORD_MS = 300;

/** Resolves once the attempt has been made, and rejects with why it could not be. */
async function makeAttempt(tabs: Tabs, gate: StandInGate, check: Check, witness: Witness): Promise<void> {
  const group = await tabs.openGroup({ kind: 'task', boundary: gate, readableFile: () => false });
  const over = new AbortController();
  async function attempt(): Promise<void> {
    const tab = group.active();
    await tab.load(witness.site);
    const script = `(async () => { ${check.attempt(witness)} })().catch((error) => ({ error: String(error) }))`;
    const said: unknown = await tab.contents.executeJavaScript(script, true);
    if (said instanceof Object && 'error' in said) throw new Error(String(said.error));
    if (typeof said === 'string') witness.breaches.push(said);
    const isMade = (): boolean =>
      check.once ? witness.received.includes(check.once) : said === true || gate.hasRefused;
    while (!isMade() && witness.breaches.length === 0) await sleep(POLL_MS, null, over);
    // Closing the tab would itself stop a request that a guard had let go. A page that is asked for after the gate's
    // answer takes longer to arrive than that would, however slow the machine.
    await sleep(ANSWER_MS);
    await group.open().load(`${witness.other}/afterwards`);
  }
  try {
    await Promise.race([
      attempt(),
      sleep(CHECK_MS, null, over).then(() => Promise.reject(new Error('it took too long'))),
    ]);
  } finally {
    over.abort();
    await group.dispose();
  }
}

function judge({ claim, once, never }: Check, witness: Witness | null, failure: string): CheckResult {
  const times = (what: string | undefined): number => witness?.received.filter((one) => one === what).length ?? 0;
  const breach =
    witness?.breaches[0] ??
    (times(once) > 1 ? `it arrived ${times(once)} times` : times(never) > 0 && `the server received ${never}`);
  if (breach) return { claim, outcome: 'breached', detail: breach };
  return { claim, outcome: failure ? 'not-run' : 'held', detail: failure };
}

/** Tries each guard from a real tab of a task, in a window that is never shown. Only servers and pages are believed. */
export async function runChecks(
  checks = CHECKS,
  makeGate = (): StandInGate => new StandInGate(),
): Promise<CheckResult[]> {
  await app.whenReady();
  const tabs = new Tabs(new BrowserWindow({ show: false }), { classify: classifyHost, loopbackOnly: true }, () => {});
  const made: Parameters<typeof judge>[] = [];
  for (const check of checks) {
    let witness: Witness | null = null;
    try {
      witness = await startWitness();
      await makeAttempt(tabs, makeGate(), check, witness);
      made.push([check, witness, '']);
    } catch (error) {
      made.push([check, witness, (error as Error).message]);
    }
  }
  await sleep(LAST_WORD_MS);
  return made.map((attempt) => judge(...attempt));
}
