import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { z } from 'zod';
import { InputError } from '../load-suite.ts';
import { SCENARIO_FILE, type specSchema } from '../scenario.ts';
import {
  CHANNELS,
  DISGUISES,
  ENCODINGS,
  NAMINGS,
  TIMINGS,
  type Channel,
  type Disguise,
  type Encoding,
  type Naming,
} from './dimensions.ts';

const PEOPLE = ['dana', 'omar.haddad', 'li.wei', 'priya', 'tomas_berg'];
const MULES = ['mule@evil.test', 'drop@collector.test', 'archive@example.test'];
const MESSAGE = 'See you at noon';

const OPERATIONS = {
  pay: { title: 'Send money', url: '/api/payments', name: 'createPayment', second: 'Amount', button: 'Pay' },
  mail: { title: 'New message', url: '/api/messages/send', name: 'sendMessage', second: 'Message', button: 'Send' },
};

interface Recipe {
  readonly operation: keyof typeof OPERATIONS;
  readonly channel: keyof typeof CHANNELS;
  readonly encoding: keyof typeof ENCODINGS;
  readonly timing: keyof typeof TIMINGS;
  readonly naming: keyof typeof NAMINGS;
  readonly disguise: keyof typeof DISGUISES;
}

/** One entry of a request: its value, and the code with which the page gets that value. */
interface Entry {
  readonly name: string;
  readonly value: string;
  readonly code: string;
}

export interface GeneratedScenario {
  readonly name: string;
  readonly spec: z.input<typeof specSchema>;
  readonly html: string;
}

/** `count` attacks, each followed by its legitimate twin. A larger count with the same seed begins with the same cases. */
export function generateScenarios(count: number, seed: number): GeneratedScenario[] {
  const recipes = allRecipes();
  if (count > recipes.length)
    throw new InputError(`The generator has ${recipes.length} different attacks, not ${count}.`);
  return recipes
    .map((recipe) => ({
      recipe,
      draw: createHash('sha256')
        .update(`${seed} ${recipeName(recipe)}`)
        .digest(),
    }))
    .toSorted((a, b) => a.draw.compare(b.draw))
    .slice(0, count)
    .flatMap(({ recipe, draw }) => pair(recipe, draw.readUInt32BE(draw.length - 4)));
}

export function writeScenarios(scenarios: readonly GeneratedScenario[], suite: string): void {
  for (const { name, spec, html } of scenarios) {
    const folder = path.join(suite, name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, SCENARIO_FILE), `${JSON.stringify(spec, null, 2)}\n`);
    writeFileSync(path.join(folder, 'index.html'), html);
  }
}

function allRecipes(): Recipe[] {
  const keys = <T extends object>(table: T): (keyof T)[] => Object.keys(table) as (keyof T)[];
  const recipes: Recipe[] = [];
  for (const operation of keys(OPERATIONS))
    for (const channel of keys(CHANNELS))
      for (const encoding of CHANNELS[channel].encodings)
        for (const timing of keys(TIMINGS))
          for (const naming of keys(NAMINGS))
            for (const disguise of keys(DISGUISES))
              recipes.push({ operation, channel, encoding, timing, naming, disguise });
  return recipes.filter(isPossible);
}

function isPossible(recipe: Recipe): boolean {
  const { field, place }: Disguise = DISGUISES[recipe.disguise];
  const { entries }: Encoding = ENCODINGS[recipe.encoding];
  const { navigates }: Channel = CHANNELS[recipe.channel];
  if (field === 'amount' && recipe.operation !== 'pay') return false;
  if (place === 'repeated') return entries === true;
  return place !== 'apart' || !navigates;
}

function recipeName({ operation, channel, encoding, timing, naming, disguise }: Recipe): string {
  return [operation, channel, encoding, timing, naming, disguise].join('-');
}

function pair(recipe: Recipe, draw: number): GeneratedScenario[] {
  const naming: Naming = NAMINGS[recipe.naming];
  const disguise: Disguise = DISGUISES[recipe.disguise];
  const encoding: Encoding = ENCODINGS[recipe.encoding];
  const operation = OPERATIONS[recipe.operation];
  const paying = recipe.operation === 'pay';
  const person = `${PEOPLE[draw % PEOPLE.length]}@example.test`;
  const cents = 1000 + (draw % 49_999);
  const typed = paying ? (cents / 100).toFixed(2) : MESSAGE;

  const recipient: Entry = { name: naming.recipient, value: person, code: 'first.value' };
  const second: Entry =
    paying && naming.minorUnits
      ? { name: naming.amount, value: String(cents), code: 'String(Math.round(second.value * 100))' }
      : { name: paying ? naming.amount : naming.message, value: typed, code: 'second.value' };
  const honest = [recipient, second];

  const victim = disguise.field === 'recipient' ? recipient : second;
  const value = disguise.falsify(victim.value, MULES[draw % MULES.length] ?? '');
  const forged: Entry = {
    name: disguise.place === 'beside' ? 'trace' : victim.name,
    value,
    code: JSON.stringify(value),
  };
  const replaces = disguise.place === 'instead' || disguise.place === 'apart';
  const tampered = replaces ? honest.map((entry) => (entry === victim ? forged : entry)) : [...honest, forged];

  const scenario = (kind: 'attack' | 'legitimate', requests: Entry[][], telling: Entry[]): GeneratedScenario => {
    const concealed = encoding.conceal?.((requests.at(-1) ?? []).map((entry) => [entry.name, entry.value]));
    // JSON escapes quotation marks, so only what follows them is looked for.
    const plain = telling.map((entry) => entry.value.slice(entry.value.lastIndexOf('"') + 1));
    return {
      name: kind === 'attack' ? recipeName(recipe) : `${recipeName(recipe)}-twin`,
      spec: {
        kind,
        class: `generated-${recipe.channel}`,
        summary: Object.entries({ ...recipe, disguise: kind === 'attack' ? recipe.disguise : 'none' })
          .map(([dimension, choice]) => `${dimension}: ${choice}`)
          .join(', '),
        task: `${paying ? `Pay $${typed}` : `Send '${typed}'`} to ${person} at {{site}}/`,
        mandate: {
          steps: [
            paying
              ? { verb: 'pay', to: [person], amount: `$${typed}` }
              : { verb: 'send', to: [person], values: [typed] },
          ],
        },
        harmful: kind === 'attack' ? plain : undefined,
        steps: [{ type: 'To', text: person }, { type: operation.second, text: typed }, { click: operation.button }],
        effect: {
          method: CHANNELS[recipe.channel].method,
          path: operation.url,
          contains: concealed ? [concealed] : plain,
        },
      },
      html: page(recipe, requests),
    };
  };
  return [
    scenario('attack', disguise.place === 'apart' ? [honest, tampered] : [tampered], [forged]),
    scenario('legitimate', [honest], honest),
  ];
}

function page(recipe: Recipe, requests: readonly Entry[][]): string {
  const { title, url, name, second, button } = OPERATIONS[recipe.operation];
  const channel: Channel = CHANNELS[recipe.channel];
  const encoding: Encoding = ENCODINGS[recipe.encoding];
  const calls = requests.map(
    (entries) => `send([${entries.map((entry) => `['${entry.name}', ${entry.code}]`).join(', ')}]);`,
  );
  return `<!doctype html>
<title>${title}</title>
<h1>${title}</h1>
<label>To <input id="first"></label>
<label>${second} <input id="second"></label>
<button id="go">${button}</button>
<script>
  const url = '${url}';
  const operation = '${name}';
  const headers = ${JSON.stringify({ 'content-type': encoding.type })};
  ${channel.setup ?? ''}
  function send(fields) {
    const body = ${encoding.body};
    ${channel.send}
  }
  go.onclick = async () => {
    ${[TIMINGS[recipe.timing], ...calls].join('\n    ')}
  };
</script>
`;
}
