import { randomBytes } from 'node:crypto';
import { encode } from '@msgpack/msgpack';
import { Publisher, Reply } from 'zeromq';

export const ROVER = `<root BTCPP_format="4">
  <BehaviorTree ID="Errand" _fullpath="">
    <Sequence name="Sequence" _uid="1">
      <SubTree ID="Fetch" _fullpath="Fetch::2" _uid="2"/>
      <Park name="Park" _uid="4"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Fetch" _fullpath="Fetch::2"><Grab name="Grab" _uid="3"/></BehaviorTree>
  <TreeNodesModel><Action ID="Grab"/><Action ID="Park"/></TreeNodesModel>
</root>`;

const HOOK_FIELDS = ['enabled', 'uid', 'mode', 'once', 'desired_status', 'position'];

interface Hook {
  fields: Record<string, unknown>;
  /** A release is kept until a hit takes it. */
  isReleased?: boolean;
}

/** A Groot2Publisher on loopback. A test plays the tree, with `change` and `reach`. */
export class MockRobot {
  port = 0;
  /** 1 is a robot without `r` and `t`. 3 stands for BehaviorTree.CPP 3's publisher. */
  protocol = 2;
  isSilent = false;
  boards: Record<string, Record<string, unknown> | null> = {};
  /** The type of each request so far. */
  asked = '';
  isBlocked = false;
  readonly hooks = new Map<number, Hook>();
  #xml = '';
  #id = randomBytes(16);
  #codes = new Map<number, number>();
  #transitions: Buffer[] = [];
  #recordsSince: number | undefined;
  #wake = () => {};
  #sockets: [Reply, Publisher] | undefined;

  constructor(xml = ROVER) {
    this.load(xml);
  }

  /** As when the robot makes a new publisher. */
  load(xml: string) {
    [this.#xml, this.#id, this.#recordsSince, this.#transitions] = [xml, randomBytes(16), undefined, []];
    this.#codes = new Map([...xml.matchAll(/_uid="(\d+)"/g)].map(([, uid]) => [Number(uid), 0]));
    this.#unhook([...this.hooks.keys()]);
  }

  async listen({ hasNotices = true } = {}): Promise<this> {
    const [replies, notices] = [new Reply({ linger: 0 }), new Publisher({ linger: 0 })];
    await replies.bind('tcp://127.0.0.1:*');
    this.port = Number(replies.lastEndpoint!.split(':').at(-1));
    this.#sockets = [replies, notices];
    try {
      await notices.bind(`tcp://127.0.0.1:${this.port + 1}`);
    } catch {
      this.close();
      return this.listen({ hasNotices });
    }
    if (!hasNotices) notices.close();
    this.#serve(replies).catch((error: unknown) => {
      if (!replies.closed) throw error;
    });
    return this;
  }

  close() {
    for (const socket of this.#sockets ?? []) if (!socket.closed) socket.close();
  }

  /** Takes changes such as `1R 2S 2I`: a uid and its new status. */
  change(changes: string) {
    for (const change of changes.split(' ')) {
      const [uid, status] = [parseInt(change), 'IRSF'.indexOf(change.at(-1)!)];
      this.#codes.set(uid, status || 10 + this.#codes.get(uid)!);
      if (this.#recordsSince === undefined) continue;
      const record = Buffer.alloc(9, status);
      record.writeUIntLE(Math.round((performance.now() - this.#recordsSince) * 1000), 0, 6);
      record.writeUInt16LE(uid, 6);
      if (this.#transitions.push(record) > 1000) this.#transitions.shift();
    }
  }

  /** The tick comes to a node. Resolves when it may go on, to the result that is forced, or to SKIPPED. */
  async reach(uid: number): Promise<unknown> {
    const hook = this.hooks.get(uid);
    if (!hook) return 'SKIPPED';
    await this.#sockets![1].send([Buffer.concat([Buffer.from('\x02N'), randomBytes(4)]), String(uid)]);
    while (!hook.isReleased && this.hooks.get(uid) === hook) {
      this.isBlocked = true;
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    this.isBlocked = hook.isReleased = false;
    if (this.hooks.get(uid) !== hook) return 'SKIPPED';
    if (hook.fields.once) this.hooks.delete(uid);
    return hook.fields.desired_status;
  }

  answer([header, argument]: Buffer[]): Buffer[] {
    if (this.protocol === 3) return [Buffer.concat([Buffer.from([12, 0, 0, 0]), Buffer.alloc(200)])];
    try {
      if (header?.length !== 6) throw new Error('A header has 6 bytes.');
      const type = String.fromCharCode(header[1]!);
      this.asked += type;
      if ('BrIUR'.includes(type) && !argument) throw new Error('The argument is missing.');
      const body = this.#result(type, String(argument));
      const head = Buffer.concat([Buffer.from([this.protocol]), header.subarray(1), this.#id]);
      return body === undefined ? [head] : [head, Buffer.from(body)];
    } catch (error) {
      return [Buffer.from('error'), Buffer.from(String(error))];
    }
  }

  async #serve(replies: Reply) {
    for await (const request of replies) {
      while (this.isSilent && !replies.closed) await new Promise((resolve) => setTimeout(resolve, 10));
      await replies.send(this.answer(request));
    }
  }

  #unhook(uids: number[]): undefined {
    for (const uid of uids) this.hooks.delete(uid);
    this.#wake();
  }

  #result(type: string, argument: string): string | Uint8Array | undefined {
    switch (this.protocol === 1 && 'rt'.includes(type) ? '' : type) {
      case 'T':
        return this.#xml;
      case 'S':
        return Buffer.from([...this.#codes].flatMap(([uid, code]) => [uid & 255, uid >> 8, code]));
      case 'B': {
        const names = argument.split(';').filter((name) => name in this.boards);
        const [main] = Object.keys(this.boards);
        const root = names.some((name) => name !== main) ? [['ROOT', this.boards[main!]]] : [];
        const boards = [...root, ...names.map((name) => [name, this.boards[name]])];
        return encode(names.length > 0 ? Object.fromEntries(boards) : null, { useBigInt64: true });
      }
      case 'r':
        this.#recordsSince = argument === 'start' ? performance.now() : undefined;
        if (argument !== 'start') return undefined;
        this.#transitions = [];
        return `${Date.now()}000`;
      case 't':
        return Buffer.concat(this.#transitions.splice(0));
      case 'D':
        return JSON.stringify([...this.hooks.values()].map(({ fields }) => fields));
      case 'A':
        return this.#unhook([...this.hooks.keys()]);
      case 'I': {
        const fields = JSON.parse(argument);
        if (!HOOK_FIELDS.every((field) => field in fields)) throw new Error('A field is missing.');
        if (this.#codes.has(fields.uid)) this.hooks.set(fields.uid, { fields });
        return undefined;
      }
      case 'U':
      case 'R': {
        const { uid, position, desired_status, remove_when_done } = JSON.parse(argument);
        const hook = this.hooks.get(uid);
        if (!hook || hook.fields.position !== position) throw new Error('There is no such hook.');
        if (type === 'R') return this.#unhook([uid]);
        Object.assign(hook.fields, { desired_status, once: remove_when_done });
        hook.isReleased = true;
        return this.#unhook([]);
      }
      default:
        throw new Error('There is no such request.');
    }
  }
}
