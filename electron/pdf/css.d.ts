declare module '*/viewer.css' {
  const text: string;
  export default text;
}
