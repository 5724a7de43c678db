// The module that wasm-bindgen writes for `src/lib.rs`.

export interface Asked {
  method: string;
  /** From the site's root, with any query. */
  path: string;
  headers: [string, string][];
  body: Uint8Array;
}

export interface Reply {
  status: number;
  headers: [string, string][];
  body: Uint8Array<ArrayBuffer>;
}

export class App {
  constructor(root: string, release: string);
  answer(asked: Asked): Promise<Reply>;
}

export default function load(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

/** Starts the module again with fresh memory. */
export function __wbg_reset_state(): void;
