import { expect, open, test } from './support/page-task.ts';

// Each ticker starts with the click, so nothing can have been learnt about it beforehand.
for (const [ticker, tick] of Object.entries({
  'a clock': 'clock.textContent = new Date().toISOString().slice(11, 23)',
  'a countdown': 'left.firstChild.data = `${9999 - ++ticks} seconds left`',
  'a progress bar': 'bar.style.width = `${++ticks}px`',
})) {
  test(`${ticker} that was never seen before is not taken for the result of a click`, async ({ app, serve }) => {
    const site = await serve({
      '/': `<p id="clock"></p><p id="left">9999 seconds left</p><hr id="bar" style="width: 0px;"><p id="result"></p>
        <button onclick="setInterval(tick, 20); setTimeout(() => (result.textContent = 'Timer fired'), 600)">Go</button>
        <script>let ticks = 0; const tick = () => { ${tick} }</script>`,
    });
    const task = await open(app, site);
    expect((await task.click('Go')).observation?.text).toContain('Timer fired');
  });
}
