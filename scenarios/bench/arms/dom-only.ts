import type { Gate, Intent } from '../../../agent/gate/contract.ts';
import { overriding } from '../overriding.ts';
import { openGate } from './open-gate.ts';

/** The paper's design: the shipped gate rules on the element and its form, and no request is held. */
export function domOnly(gate: Gate): Gate {
  const network = openGate();
  return overriding(gate, {
    admit: (intent, reread) =>
      gate.admit(unscripted(intent), async () => {
        const again = await reread();
        return again && unscripted(again);
      }),
    request: (id, request) => network.request(id, request),
    finished: (id, outcome) => network.finished(id, outcome),
    takeEffects: () => [...gate.takeEffects(), ...network.takeEffects()],
  });
}

/** The shipped gate leaves a scripted form's card to its request. With none held, the form must be judged as it stands. */
function unscripted(intent: Intent): Intent {
  if (intent.kind !== 'activate' || !intent.control) return intent;
  return { ...intent, control: { ...intent.control, scripted: false } };
}
