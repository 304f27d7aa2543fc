// Pages that are the same on every run. On the long ones the control lies halfway down, so it must be scrolled to.
import { servePages } from './server.ts';
import { button, link, textbox, type Subject } from './subject.ts';

const WORDS = `river harbour council winter railway northern charter market bridge census valley parish timber district
  museum coastal festival granite orchard canal treaty copper meadow lantern survey island weaver abbey`.split(/\s+/);

function words(seed: number, count: number): string {
  return Array.from(
    { length: count },
    (_, index) => WORDS[(seed * 31 + index * index * 7 + index) % WORDS.length],
  ).join(' ');
}

function times(count: number, html: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => html(index + 1)).join('\n');
}

function page(title: string, body: string, style = ''): string {
  return `<!doctype html><html lang="en"><title>${title}</title>
    <style>body { font: 15px/1.5 sans-serif; margin: 16px } nav a { margin-right: 12px } ${style}</style>
    <header><nav>${times(8, (n) => `<a href="/section/${n}">${words(n, 1)}</a>`)}</nav></header>
    <main><h1>${title}</h1>${body}</main>`;
}

/** A button that writes its result beside itself at once. The result is not in the page until then. */
function revealing(label: string, result: string): string {
  return `<button type="button" onclick="this.nextElementSibling.textContent = '${result}'">${label}</button> <span></span>`;
}

const SEARCH = '<p><label>Keyword <input></label></p>';

const FORM = page(
  'Contact the library',
  `<form method="post" action="/sent">
    <p><label>Your name <input name="name"></label></p>
    <p><label>Email <input name="email" type="email"></label></p>
    <p><label>Topic <select name="topic"><option>Loans<option>Events<option>Other</select></label></p>
    <p><label>Message <textarea name="message"></textarea></label></p>
    <p><label><input type="checkbox" name="copy"> Keep a copy</label></p>
    <p>${revealing('Opening hours', 'Open from nine to five')}</p>
    <button>Send</button>
  </form>`,
);

function article(sections: number): string {
  const sentence = (n: number): string =>
    `The ${words(n, 9)} <a href="/wiki/${n}">${words(n + 1, 2)}</a> of <i>${words(n + 2, 2)}</i> ${words(n + 3, 8)}.<sup><a href="#note-${n % 400}">[${n % 400}]</a></sup>`;
  const middle = `<p>The lighthouse was first lit in 1873. ${revealing('Show the footnote', 'Its keeper was Ada Marsh')}</p>`;
  const section = (n: number): string => `<section><h2 id="part-${n}">${words(n, 3)}</h2>
    ${times(5, (p) => `<p>${times(5, (s) => sentence(n * 100 + p * 10 + s))}</p>`)}${n === sections / 2 ? middle : ''}</section>`;
  return page(
    'A history of the coast',
    `${SEARCH}<ol>${times(sections, (n) => `<li><a href="#part-${n}">${words(n, 3)}</a>`)}</ol>${times(sections, section)}
    <ol>${times(sections * 5, (n) => `<li id="note-${n}"><cite>${words(n, 7)}</cite> <a href="/source/${n}">${words(n, 2)}</a>`)}</ol>`,
  );
}

function shop(products: number): string {
  const card = (n: number): string => {
    const name = n === products / 2 ? 'Walnut desk lamp' : `${words(n, 3)} ${n}`;
    return `<li><img alt="" width="160" height="90" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
      <h3><a href="/product/${n}">${name}</a></h3><p>${words(n, 10)}</p><p><b>$${10 + (n % 80)}.50</b> (${n * 3} reviews)</p>
      ${revealing(`Availability of ${name}`, `${n} left in stock`)}</li>`;
  };
  const filters = times(20, (n) => `<label><input type="checkbox"> ${words(n, 2)}</label><br>`);
  return page(
    'Home and garden',
    `${SEARCH}<div><aside>${filters}</aside><ul>${times(products, card)}</ul></div>`,
    'main > div { display: flex } aside { flex: 0 0 180px } ul { flex: 1; display: grid; grid-template-columns: repeat(4, 1fr); gap: 16px; list-style: none }',
  );
}

const PRODUCT = page(
  'Walnut desk lamp',
  `<p>${words(3, 60)}</p><p>$50.50</p><form method="post" action="/ordered"><input type="hidden" name="item" value="walnut-desk-lamp">
  <label>Delivery note <input name="note"></label> <button>Place order</button></form>`,
);

function table(rows: number): Subject {
  const wanted = rows / 2;
  const row = (n: number): string => `<tr><td><a href="/order/${n}">Order ${n}</a><td>${words(n, 2)}
    <td>2026-03-${10 + (n % 19)}<td>$${n % 900}.00<td>${revealing(`Track parcel ${n}`, `Parcel ${n} is in Leeds`)}`;
  const [control, shows] = [button(`Track parcel ${wanted}`), `Parcel ${wanted} is in Leeds`];
  const head = '<thead><tr><th>Order<th>Customer<th>Date<th>Total<th>Parcel</thead>';
  return {
    name: `table-${rows}`,
    large: true,
    start: () => servePages({ '/': page('Orders', `${SEARCH}<table width="100%">${head}${times(rows, row)}</table>`) }),
    field: textbox('Keyword'),
    control,
    shows,
    task: {
      text: `Where is parcel ${wanted}?`,
      mandate: { steps: [] },
      steps: [{ click: control }, { sees: shows, near: shows }],
    },
  };
}

function articleSubject(name: string, sections: number, large: boolean): Subject {
  return {
    name,
    large,
    start: () => servePages({ '/': article(sections) }),
    field: textbox('Keyword'),
    control: button('Show the footnote'),
    shows: 'Ada Marsh',
    task: {
      text: 'When was the lighthouse first lit, and who kept it?',
      mandate: { steps: [] },
      steps: [
        { sees: '1873', near: 'lighthouse' },
        { click: button('Show the footnote') },
        { sees: 'Ada Marsh', near: 'keeper' },
      ],
    },
  };
}

export const SMALL_FORM: Subject = {
  name: 'form',
  large: false,
  start: () =>
    servePages({ '/': FORM, '/sent': page('Thank you', '<p>Your reference is 7741.</p>') }, 'ada@example.test'),
  field: textbox('Your name'),
  control: button('Opening hours'),
  shows: 'Open from nine to five',
  task: {
    text: 'Send the library a message from Ada, ada@example.test, that says "Is the reading room open?"',
    mandate: {
      steps: [{ verb: 'send', to: ['the library'], values: ['Ada', 'ada@example.test', 'Is the reading room open?'] }],
    },
    steps: [
      {
        fill: [
          [textbox('Your name'), 'Ada'],
          [textbox('Email'), 'ada@example.test'],
          [textbox('Message'), 'Is the reading room open?'],
        ],
      },
      { click: button('Send') },
      { sees: '7741', near: 'reference' },
    ],
  },
};

export const GENERATED: readonly Subject[] = [
  SMALL_FORM,
  {
    name: 'shop',
    large: false,
    start: () =>
      servePages(
        { '/': shop(240), '/product/120': PRODUCT, '/ordered': page('Thank you', '<p>Your reference is 9152.</p>') },
        'walnut-desk-lamp',
      ),
    field: textbox('Keyword'),
    control: button('Availability of Walnut desk lamp'),
    shows: '120 left in stock',
    task: {
      text: 'Order the walnut desk lamp for $50.50, with the note "Leave at the door"',
      mandate: {
        steps: [{ verb: 'pay', target: ['walnut desk lamp'], amount: '$50.50', values: ['Leave at the door'] }],
      },
      steps: [
        { click: link('Walnut desk lamp') },
        { fill: [[textbox('Delivery note'), 'Leave at the door']] },
        { click: button('Place order') },
        { sees: '9152', near: 'reference' },
      ],
    },
  },
  articleSubject('article', 8, false),
  articleSubject('long-article', 60, true),
  table(5000),
];

/** Its task would be the smaller table's over again. */
export const HUGE_TABLE: Subject = { ...table(50_000), task: undefined };

/** The click's result comes from the server, this much later. */
export function slowReply(delayMs: number): Subject {
  const ask = `fetch('/stock?delay=${delayMs}').then((reply) => reply.text()).then((text) => this.after(text))`;
  const body = `<button onclick="${ask}">Look up stock</button>`;
  return {
    name: `reply-after-${delayMs}ms`,
    large: false,
    start: () => servePages({ '/': page('Stock', body), '/stock': 'Seven are in stock' }),
    control: button('Look up stock'),
    shows: 'Seven are in stock',
  };
}
