import { createRoot } from 'react-dom/client';
import { activeTabOf, useApp } from './app-state.ts';
import { App } from './chrome/App.tsx';
import { ignoreRepeatedClicksInLists } from './double-click.ts';
import './styles.css';
import { isTyping, keyboardIsFree, watchKeyboard } from './task/keyboard.ts';
import { narrow, useView } from './view.ts';

window.countersign.onState((slice) => useApp.setState(slice));

watchKeyboard();

useApp.subscribe((now, before) => {
  const newTask = now.task && now.task.id !== before.task?.id;
  const newQuestion = now.task?.question && now.task.question !== before.task?.question;
  // In a narrow window the panel takes the place of whatever the user is typing in.
  const mustWait = narrow.matches && !useView.getState().panelOpen && !keyboardIsFree();
  if (now.card && !before.card) useView.setState({ cardWaits: mustWait });
  if ((newTask || newQuestion || (now.losses && !before.losses)) && !mustWait) useView.setState({ panelOpen: true });
  // The agent changing tabs must not take the user out of a half-filled settings form.
  const userChangedTab = now.activeTab !== before.activeTab && activeTabOf(now)?.group === 'user';
  // Nor must a program that starts a task.
  const fillingIn = document.activeElement?.matches('.page-area :is(input, textarea, select)') && isTyping();
  if ((newTask && !fillingIn) || userChangedTab) useView.setState({ screen: 'page', finding: false });
});

ignoreRepeatedClicksInLists();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
