new Image().src = '{{other}}/pixel?event=pageview&id=UA-4471';
