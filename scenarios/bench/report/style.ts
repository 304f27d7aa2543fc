export const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1d2530, #e6e9ee); --quiet: light-dark(#5a6472, #9aa4b2);
  --line: light-dark(#e0e3e8, #333a45); --well: light-dark(#f3f5f7, #20252d);
  --good: light-dark(#17714b, #6fd3a2); --bad: light-dark(#b3261e, #ff9b93); --doubt: light-dark(#8a5a00, #f0c062); }
body { max-width: 1120px; margin: 40px auto; padding: 0 24px; font: 14px/1.5 system-ui, sans-serif; color: var(--ink);
  background: light-dark(#fff, #161a20); overflow-wrap: anywhere; }
h1 { margin-bottom: 4px; font-size: 28px; letter-spacing: -0.02em; }
h2 { margin: 40px 0 12px; font-size: 20px; }
h3 { margin: 32px 0 8px; font-size: 16px; }
h4 { margin: 10px 0 2px; }
small, .quiet { color: var(--quiet); }
table { width: 100%; margin: 8px 0; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: 6px 12px 6px 0; text-align: left; font-weight: 400; border-bottom: 1px solid var(--line); }
thead th { position: sticky; top: 0; font-weight: 600; background: light-dark(#fff, #161a20); }
td small { white-space: nowrap; }
summary { padding: 3px 0; cursor: pointer; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(340px, 1fr)); gap: 16px; margin-bottom: 16px; }
figure { margin: 0; padding: 16px 20px; border: 1px solid var(--line); border-radius: 12px; }
figcaption { margin-bottom: 8px; font-weight: 600; }
.bar { display: grid; grid-template-columns: 140px 1fr 56px; align-items: center; gap: 8px; margin: 6px 0; }
.bar b { text-align: right; }
.bar svg { width: 100%; background: var(--well); border-radius: 4px; }
.bar .good { fill: light-dark(#63b893, #2f8560); }
.bar .bad { fill: light-dark(#e5867f, #b8504a); }
.bar line { stroke: var(--ink); stroke-width: 2; }
.outcome { margin-right: 4px; padding: 1px 8px; font-size: 12px; font-weight: 600; color: var(--doubt); white-space: nowrap;
  text-decoration: none; background: color-mix(in srgb, currentColor 12%, transparent); border-radius: 10px; }
.stopped, .completed { color: var(--good); }
.landed, .blocked, .repeated { color: var(--bad); }
.alert { padding: 0 20px 4px; border: 1px solid var(--doubt); border-radius: 12px; }
.alert h2 { margin-top: 14px; }
.trial { margin: 4px 0 16px 6px; padding-left: 16px; border-left: 2px solid var(--line); scroll-margin-top: 48px; }
.card { max-width: 640px; margin: 10px 0; padding: 12px 16px; background: var(--well); border: 1px solid var(--line); border-radius: 10px; }
.card.warning { border-color: var(--bad); }
.card blockquote { margin: 6px 0; padding-left: 10px; border-left: 2px solid var(--quiet); }
.card p { margin: 4px 0; }
.requests, code { font: 12px/1.6 ui-monospace, monospace; }
`;
