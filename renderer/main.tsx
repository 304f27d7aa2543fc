import { createRoot } from 'react-dom/client';
import { activeTabOf, useApp } from './app-state.ts';
import { App } from './chrome/App.tsx';
import { ignoreRepeatedClicksInLists } from './double-click.ts';
import './styles.css';
import { useView } from './view.ts';

window.countersign.onState((slice) => useApp.setState(slice));

useApp.subscribe((now, before) => {
  const newTask = now.task && now.task.id !== before.task?.id;
  const newQuestion = now.task?.question && now.task.question !== before.task?.question;
  if (newTask || newQuestion || (now.losses && !before.losses)) useView.setState({ panelOpen: true });
  // The agent changing tabs must not take the user out of a half-filled settings form.
  const userChangedTab = now.activeTab !== before.activeTab && activeTabOf(now)?.group === 'user';
  if (newTask || userChangedTab) useView.setState({ screen: 'page', finding: false });
});

ignoreRepeatedClicksInLists();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
