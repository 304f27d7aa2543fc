/** Signs and words for each currency, in lower case. A key that is no code is a sign that several currencies share. */
export const CURRENCY_NAMES: Readonly<Record<string, string>> = {
  $: '$, dollar, dollars, buck, bucks, dólar, dólares, dolar, dolares, dollaro, dollari, dolarów, доллар, доллара, долларов, peso, pesos, ドル',
  '¥': '¥',
  kr: 'kr, kroner, kronor, krona, krone, kronen',
  Rs: 'rs, rs., rupee, rupees',
  USD: 'usd, us$, us dollar, us dollars, us-dollar, 美元',
  EUR: 'eur, €, euro, euros, евро, ユーロ, 欧元',
  GBP: 'gbp, £, pound, pounds, quid, pfund, sterline, 英镑',
  JPY: 'jpy, jp¥, yen, 円, 日元',
  CNY: 'cny, cn¥, rmb, yuan, 元, 块',
  CHF: 'chf, fr., sfr., franc, francs, franken, franchi',
  INR: 'inr, ₹',
  CAD: 'cad, c$, ca$, canadian dollars',
  AUD: 'aud, a$, au$, australian dollars',
  NZD: 'nzd, nz$',
  HKD: 'hkd, hk$',
  SGD: 'sgd, s$',
  MXN: 'mxn, mx$',
  BRL: 'brl, r$, reais',
  PLN: 'pln, zł, zl, złoty, złote, złotych, zloty',
  RUB: '₽, руб, руб., рубль, рубля, рублей, ruble, rubles, rouble, roubles',
  CZK: 'czk, kč',
  SEK: 'sek',
  NOK: 'nok',
  DKK: 'dkk',
  KRW: 'krw, ₩, 원',
  TRY: '₺',
  IDR: 'idr, rp, rupiah',
  UAH: 'uah, ₴, грн',
  ILS: '₪',
  NGN: '₦',
  PHP: '₱',
  THB: '฿, baht',
  VND: '₫',
  BTC: 'btc, ₿, bitcoin, bitcoins',
  ETH: 'eth, ether',
  USDC: 'usdc',
  USDT: 'usdt',
};

export const SHARED_SIGNS: Readonly<Record<string, readonly string[]>> = {
  $: ['USD', 'CAD', 'AUD', 'NZD', 'HKD', 'SGD', 'MXN', 'ARS', 'CLP', 'COP', 'TWD'],
  '¥': ['JPY', 'CNY'],
  kr: ['SEK', 'NOK', 'DKK', 'ISK'],
  Rs: ['INR', 'PKR', 'LKR', 'NPR'],
};

/** Decimal places of what ISO 4217 does not list. */
export const EXTRA_EXPONENTS: Readonly<Record<string, number>> = { '¥': 0, BTC: 8, ETH: 18, USDC: 6, USDT: 6 };

/** Written with a decimal point at home, so that `$1.250` is more likely 1.25 than 1250. */
export const POINT_CURRENCIES: readonly string[] = ['$', 'USD', 'GBP'];

/** Signs that are written before the number when an amount is shown. */
export const DISPLAY_SIGNS: Readonly<Record<string, string>> = {
  $: '$',
  '¥': '¥',
  USD: '$',
  EUR: '€',
  GBP: '£',
  INR: '₹',
};

export const MULTIPLIERS: Readonly<Record<string, number>> = {
  k: 1e3,
  thousand: 1e3,
  千: 1e3,
  万: 1e4,
  lakh: 1e5,
  m: 1e6,
  mio: 1e6,
  million: 1e6,
  millionen: 1e6,
};

/** ISO codes that prose uses as ordinary words, as in "TOP 10". */
export const WORD_LIKE_CODES: readonly string[] = ['ALL', 'TOP', 'CUP', 'BOB', 'SOS', 'GEL', 'MOP', 'XXX', 'AMD'];
