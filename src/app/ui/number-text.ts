import { Refusal } from '../../model/problem.ts';

export function parseNumber(text: string): number {
  const plain = text.normalize('NFKC').trim();
  if (plain !== '' && Number.isFinite(Number(plain))) return Number(plain) + 0;
  throw new Refusal(plain.includes(',') ? 'Write the number with a dot and no commas.' : 'Enter a number.');
}
