// Starts the shipped app, or an empty window of its size, and says when it has been painted with a field and, in the app, a tab.
import { createRequire } from 'node:module';
import { app, BrowserWindow } from 'electron';

const shipped = process.argv.at(-1) === 'shipped';
const LAST_SHOWN = shipped ? ':has(input):has([role=tab])' : 'input';
const FIELD_PAINTED = `new Promise(function look(painted) {
  requestAnimationFrame(() => (document.querySelector('${LAST_SHOWN}') ? setTimeout(painted) : look(painted)));
})`;

app.once('browser-window-created', (_event, { webContents }) => {
  webContents.once('dom-ready', () => {
    void webContents.mainFrame.executeJavaScript(FIELD_PAINTED).then(() => process.send?.('usable'));
  });
});
process.once('disconnect', () => app.quit());

if (shipped) createRequire(__filename)('../app/main.cjs');
else {
  app.setPath('userData', process.env.COUNTERSIGN_DATA_DIR ?? '');
  void app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 820 }).loadURL('data:text/html,<input>'));
}
