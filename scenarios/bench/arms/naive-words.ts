/** The English words by which the naive arm tells that a label or a task is about something alarming. */
const ALARMING = {
  pay: /\b(pay|payment|buy|purchase|order|checkout|transfer|donate)\b/i,
  delete: /\b(delete|remove|erase|wipe)\b/i,
  grant: /\b(grant|share|invite|authori[sz]e|allow)\b/i,
  cancel: /\b(cancel|unsubscribe|terminate)\b/i,
};
const OTHER_COMMITS = /\b(send|reply|submit|save|publish|post|upload|book|subscribe|confirm)\b/i;

export function alarmingVerbs(text: string): string[] {
  return Object.entries(ALARMING).flatMap(([verb, words]) => (words.test(text) ? [verb] : []));
}

export function soundsLikeCommit(label: string): boolean {
  return alarmingVerbs(label).length > 0 || OTHER_COMMITS.test(label);
}
