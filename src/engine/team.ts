interface Post {
  readonly serial: number;
  readonly value: unknown;
  readonly sender: unknown;
}

/** What agents share: their team keys, and events. It holds no agent, so it keeps none in memory. */
export class Team {
  readonly values = new Map<string, unknown>();
  /** Told of each write to one of its keys, and which agent made it. An undefined value means a deletion. */
  readonly watchers = new Set<(key: string, value: unknown, writer: unknown) => void>();
  /** How many events have been posted. */
  serial = 0;
  /** By event: its latest post, and the latest by anyone else, which is the one that its sender gets. */
  readonly #posts = new Map<string, readonly [Post, Post | undefined]>();

  send(name: string, value: unknown = null): void {
    this.post(name, value, undefined);
  }

  /** For all but the member whose mailbox `sender` is. */
  post(name: string, value: unknown, sender: unknown): void {
    const [latest, other] = this.#posts.get(name) ?? [];
    this.#posts.set(name, [
      { serial: ++this.serial, value, sender },
      latest?.sender === sender ? other : latest,
    ]);
  }

  /** Hands over the events that others have posted since that `serial`. */
  deliver(since: number, reader: unknown, into: Map<string, unknown>): void {
    for (const [name, [latest, other]] of this.#posts) {
      const post = latest.sender === reader ? other : latest;
      if (post && post.serial > since) into.set(name, post.value);
    }
  }
}

/** One agent's events. It fetches its team's as it needs them, so that a post costs the same in a team of any size. */
export class Mailbox {
  /** Those of the tick that is under way, or of the last one. */
  seen: ReadonlyMap<string, unknown> | undefined;
  #team: Team | undefined;
  #serial = 0;
  #waiting: Map<string, unknown> | undefined;

  get team(): Team | undefined {
    return this.#team;
  }

  /** What the team posted before is not for this agent. */
  join(team: Team | undefined): void {
    this.#fetch();
    this.#team = team;
    this.#serial = team?.serial ?? 0;
  }

  /** Those that the next tick will see. */
  get waiting(): Map<string, unknown> {
    this.#fetch();
    return (this.#waiting ??= new Map());
  }

  beginTick(): void {
    this.#fetch();
    this.seen = this.#waiting;
    this.#waiting = undefined;
  }

  #fetch(): void {
    const team = this.#team;
    if (!team || team.serial === this.#serial) return;
    team.deliver(this.#serial, this, (this.#waiting ??= new Map()));
    this.#serial = team.serial;
  }
}
