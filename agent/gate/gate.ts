import { originOf, siteOf } from '../../policy/address.ts';
import { loadCard } from '../../policy/cards/other-cards.ts';
import { loadChoice } from '../../policy/offers.ts';
import { mayVisit } from '../../policy/signals/visits.ts';
import { mayChoose } from '../../policy/site-policy.ts';
import { admitActivation, admitNavigation } from './activation-gate.ts';
import { ADMITTED, type Reread } from './admission.ts';
import type { GateContext } from './context.ts';
import type { Admission, Gate, Intent } from './contract.ts';
import { EntryGate } from './entry-gate.ts';
import { PagePowers } from './page-powers.ts';
import { createParts } from './parts.ts';
import { RequestGate } from './kernel/request-gate.ts';

export type { GateContext };

const USER_DRIVES: Admission = { admitted: false, reason: ['The user has paused or taken over the task.'] };

/** One task's gate: the same decision, asked before each action and again before each request. */
export function createGate(context: GateContext): Gate {
  const parts = createParts(context);
  const { knowledge, reporter, prompter, grants, waiting } = parts;
  const { causes, secrets, trail, documents } = knowledge;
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
        if (admission.admitted) trail.confirmed(intent.message);
        if (admission.admitted) causes.resume();
        return admission;
      }
      case 'tool': {
        const admission = await entries.text(intent.origin, null, stringsIn(intent.arguments), reread);
        if (admission.admitted) causes.begin(causes.next(null, null));
        return admission;
      }
    }
  }

  function endChain(): void {
    knowledge.chain = null;
    waiting.drop();
  }

  async function settled(): Promise<void> {
    do {
      await prompter.idle();
      await causes.settled();
    } while (prompter.waiting());
  }

  return {
    async admit(intent, reread) {
      await prompter.idle();
      if (knowledge.driver !== 'agent') return USER_DRIVES;
      // A `confirm()` stands between an approved click and its request.
      if (intent.kind !== 'dialog') {
        if (knowledge.expected) grants.drop([knowledge.expected.binding]);
        knowledge.lastGranted = null;
        trail.begin();
      }
      endChain();
      if (intent.kind !== 'navigate') documents.input('control' in intent ? intent.control?.frameUrl : undefined);
      if ('control' in intent && intent.control) knowledge.touched.add(siteOf(intent.control.origin));
      const before = handovers;
      const admission = await admitByKind(intent, reread);
      if (handovers === before) return admission;
      // The user took over while the element was being read again.
      grants.drop();
      causes.end();
      return USER_DRIVES;
    },
    changed(change) {
      const [known] = trail.current().changes.filter(({ id, left }) => id === change.id && !left);
      // The card for a secret or a file did not show what is changed after it.
      if (change.kind !== 'secret' && known?.after !== change.after) grants.drop();
      trail.changed(change);
    },
    wandered: () => trail.clear(),
    waiting: () => prompter.waiting(),
    idle: () => prompter.idle(),
    saw: (origin, text) => knowledge.noteRead(origin, text),
    served: (url, json) => knowledge.noteServed(url, json),
    noteSecret: (value) => secrets.note(value, originOf(documents.url)),
    redact: (text) => secrets.redact(text),

    request: (id, request) => requests.request(id, request),
    finished: (id, outcome) => requests.finished(id, outcome),
    popup: (url, opener) => powers.popup(url, opener),
    requestPermission: (origin, permission) => powers.requestPermission(origin, permission),
    hasPermission: (origin, permission) => powers.hasPermission(origin, permission),
    allowsServiceWorker: (origin) => powers.serviceWorker(origin),
    navigated(url) {
      documents.arrived(url);
      trail.left();
      endChain();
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
      if (url === undefined) documents.input();
      if (knowledge.driver === 'agent') return;
      knowledge.noteSignedIn(url ?? documents.url);
      causes.begin(causes.next(null, url ?? null));
    },
    refused: (finding, url) => reporter.refusal(finding, '', url),

    takeEffects: () => reporter.takeEffects(),
    settled,
    async requestCard(id) {
      const askable = reporter.askable(id);
      if (!askable) return 'unknown';
      if ('shape' in askable) {
        knowledge.shapes.wanted.add(askable.shape);
        if (!waiting.ask(askable.shape)) return askable.atLoad ? 'reload' : 'later';
        causes.resume();
        await settled();
        return 'asked';
      }
      const origin = askable.loadOf;
      if (knowledge.choices(origin, 'load').length > 0) return 'reload';
      const held = [...knowledge.heldAtLoad].filter(([, descriptor]) => descriptor.origin === origin);
      if (!mayChoose(context.policies, origin, 'load', context.clock.now())) {
        for (const [shape] of held) knowledge.shapes.wanted.add(shape);
        return 'reload';
      }
      const answer = await prompter.ask(
        loadCard(
          origin,
          held.map(([, descriptor]) => descriptor),
        ),
      );
      if (!answer.approved) return 'denied';
      prompter.store(loadChoice(origin));
      reporter.lifted((one) => 'loadOf' in one && one.loadOf === origin);
      return 'reload';
    },
    confirm: async (card) => (await prompter.ask(card)).approved,
    mayVisit: (url) => mayVisit(originOf(url), knowledge.situation()),
    setDriver(driver) {
      handovers += 1;
      knowledge.lastGranted = null;
      entries.forgetSecret();
      knowledge.driver = driver;
      trail.clear();
      knowledge.shapes.wanted.clear();
      causes.end();
      grants.drop();
      endChain();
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
