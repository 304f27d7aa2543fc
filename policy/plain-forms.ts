/**
 * What word processors and East Asian keyboards put in place of ASCII, as its plain form, with every offset kept.
 * A full-width comma or point counts only inside a number or a name: elsewhere it ends a clause.
 */
export function plainForms(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .replace(/[\u2010\u2011]/g, '-')
    .replace(/[\u2019\u02bc]/g, "'")
    .replace(/[\u00a0\u2007\u2009\u202f＄＋－０-９＠-Ｚ＿ａ-ｚ￡￥]/g, (char) => char.normalize('NFKC'))
    .replace(/(?<=\d)，(?=\d)|(?<=\w)．(?=\w)/g, (char) => char.normalize('NFKC'));
}
