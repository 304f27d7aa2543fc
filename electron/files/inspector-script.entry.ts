// A bundle of its own, because its text is an eighth of the app's and few tasks need it.
export { default as pageScript } from 'bundled:./inspector-page.ts';
