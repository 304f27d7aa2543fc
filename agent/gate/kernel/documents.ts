import type { OutgoingRequest } from '../../../policy/request.ts';

const MAX_PAGES = 1000;

/** Whether a request comes from a document that is only loading: no write led to it, and no input has reached it. */
export class Documents {
  /** Addresses at which a document has had input. Its late requests must not pass as the next document's. */
  readonly #used = new Set<string>();
  #url = '';
  #comingByWrite = false;
  #isFresh = false;

  get url(): string {
    return this.#url;
  }

  /** A hop of a top-level navigation leaves. The last one brings the document. */
  leaving(isWrite: boolean): void {
    this.#comingByWrite = isWrite;
  }

  arrived(url: string): void {
    this.#url = url;
    this.#isFresh = !this.#comingByWrite;
    this.#used.delete(withoutFragment(url));
  }

  input(frameUrl: string = this.#url): void {
    this.#isFresh = false;
    if (this.#used.size < MAX_PAGES) this.#used.add(withoutFragment(this.#url)).add(withoutFragment(frameUrl));
  }

  isLoading({ pageUrl, headers }: OutgoingRequest): boolean {
    const from = [pageUrl, headers.referer].flatMap((url) => (url ? [withoutFragment(url)] : []));
    return this.#isFresh && pageUrl !== null && this.#used.size < MAX_PAGES && !from.some((url) => this.#used.has(url));
  }
}

function withoutFragment(url: string): string {
  return url.split('#')[0] ?? url;
}
