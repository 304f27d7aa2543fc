import { originOf, siteOf } from '../../policy/address.ts';
import { mayVisit } from '../../policy/rules/visits.ts';
import { admitActivation, admitNavigation } from './activation-gate.ts';
import { ADMITTED, type Reread } from './admission.ts';
import type { GateContext } from './context.ts';
import type { Admission, Gate, Intent } from './contract.ts';
import { EntryGate } from './entry-gate.ts';
import { PagePowers } from './page-powers.ts';
import { createParts } from './parts.ts';
import { RequestGate } from './request-gate.ts';

export type { GateContext };

/** What a server has made comes first in its answer; other ids there may belong to anything. */
const FIRST_ID = /"(?:id|uuid|\w{1,30}(?:_id|Id))"\s*:\s*"?([\w.:-]{1,80})/;
const USER_DRIVES: Admission = { admitted: false, reason: ['The user has paused or taken over the task.'] };

/** One task's gate: the same decision, asked before each action and again before each request. */
export function createGate(context: GateContext): Gate {
  const parts = createParts(context);
  const { knowledge, reporter, prompter, live, signIn } = parts;
  const { causes, secrets } = knowledge;
  const requests = new RequestGate(parts);
  const entries = new EntryGate(parts);
  const powers = new PagePowers(parts);

  let handovers = 0;

  async function admitByKind(intent: Intent, reread: Reread): Promise<Admission> {
    switch (intent.kind) {
      case 'navigate':
        return admitNavigation(parts, intent.url);
      case 'activate':
        return admitActivation(parts, intent, reread);
      case 'type':
        return entries.type(intent.control, intent.text, reread);
      case 'upload':
        return entries.upload(intent, reread);
      case 'dialog': {
        if (!intent.accept) return ADMITTED;
        const admission = await entries.text(intent.origin, null, intent.text ?? '', reread);
        if (admission.admitted) causes.resume(intent.message);
        return admission;
      }
      case 'tool': {
        const admission = await entries.text(intent.origin, null, stringsIn(intent.arguments), reread);
        if (admission.admitted) causes.begin(causes.next(null, null));
        return admission;
      }
    }
  }

  return {
    async admit(intent, reread) {
      await prompter.idle();
      if (knowledge.driver !== 'agent') return USER_DRIVES;
      // A `confirm()` stands between an approved click and its request.
      if (intent.kind !== 'dialog') live.dropImminent();
      if ('control' in intent && intent.control) knowledge.touched.add(siteOf(intent.control.origin));
      const before = handovers;
      const admission = await admitByKind(intent, reread);
      if (handovers === before) return admission;
      // The user took over while the element was being read again.
      live.drop();
      causes.end();
      return USER_DRIVES;
    },
    waiting: () => prompter.waiting(),
    idle: () => prompter.idle(),
    saw: (origin, text) => knowledge.noteRead(origin, text),
    answered: (url, text) => knowledge.noteAnswer(url, FIRST_ID.exec(text)?.[1] ?? ''),
    served: (url, json) => knowledge.noteServed(url, json),
    noteSecret: (value) => secrets.note(value, originOf(knowledge.pageUrl)),
    redact: (text) => secrets.redact(text),

    request: (id, request) => requests.request(id, request),
    finished: (id, outcome) => requests.finished(id, outcome),
    popup: (url, opener) => powers.popup(url, opener),
    requestPermission: (origin, permission) => powers.requestPermission(origin, permission),
    hasPermission: (origin, permission) => powers.hasPermission(origin, permission),
    allowsServiceWorker: (origin) => powers.serviceWorker(origin),
    navigated(url) {
      knowledge.pageUrl = url;
      causes.fade();
      if (originOf(url) === 'null') return;
      if (knowledge.driver === 'agent') knowledge.touched.add(siteOf(url));
      else knowledge.visitable.add(originOf(url));
      reporter.auditIfPossible({
        type: 'navigation',
        driver: knowledge.driver,
        addresses: { url, origin: originOf(url) },
      });
    },
    input(url) {
      if (knowledge.driver === 'agent') return;
      knowledge.noteSignedIn(url ?? knowledge.pageUrl);
      causes.begin(causes.next(null, url ?? null));
    },
    refused: (finding, url) => reporter.refusal(finding, '', url),

    takeEffects: () => reporter.takeEffects(),
    async settled() {
      do {
        await prompter.idle();
        await causes.settled();
      } while (prompter.waiting());
    },
    requestCard(id) {
      const shape = reporter.shapeOfNotice(id);
      if (shape) knowledge.shapes.wanted.add(shape);
      return shape !== undefined;
    },
    confirm: async (card) => (await prompter.ask(card)).approved,
    mayVisit: (url) => mayVisit(originOf(url), knowledge.situation()),
    setDriver(driver) {
      handovers += 1;
      entries.forgetSecret();
      knowledge.driver = driver;
      knowledge.syncTask();
      knowledge.shapes.wanted.clear();
      causes.end();
      signIn.end();
      live.drop();
      prompter.withdrawAll();
    },
  };
}

/** The text in a tool's arguments. Its keys come from the page's own schema. */
function stringsIn(json: string): string {
  const values: string[] = [];
  JSON.parse(json, (_key, value: unknown) => {
    if (typeof value === 'string' || typeof value === 'number') values.push(String(value));
    return value;
  });
  return values.join(' ');
}
