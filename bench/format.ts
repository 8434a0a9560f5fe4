export const count = (value: number): string => Math.round(value).toLocaleString('en');
export const ms = (value: number): string => value.toFixed(value < 1 ? 2 : value < 10 ? 1 : 0);
export const times = (ratio: number): string => `${ratio.toFixed(2)}x`;
export const plural = (amount: number, noun: string): string =>
  `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;

export const tableRow = (cells: string[]): string => `| ${cells.join(' | ')} |`;
export const tableHead = (names: string[]): string =>
  `${tableRow(names)}\n${tableRow(names.map(() => '---'))}`;

/** Prints the head of a Markdown table, and gives the function that prints its rows. */
export function startTable(...names: string[]): (...cells: string[]) => void {
  console.log(tableHead(names));
  return (...cells) => console.log(tableRow(cells));
}
