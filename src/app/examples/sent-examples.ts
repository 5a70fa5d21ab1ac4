const TEXTS = import.meta.glob<string>('../../../public/examples/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export function addressOf(name: string): string {
  return `data:application/json,${encodeURIComponent(TEXTS[`../../../public/examples/${name}`]!)}`;
}
