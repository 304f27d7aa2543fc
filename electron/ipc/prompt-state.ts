/** A site's or a proxy's demand for a name and password. It holds no password. */
export interface SignInPrompt {
  readonly id: number;
  readonly kind: 'site' | 'proxy';
  /** A site's origin, or a proxy's host and port. */
  readonly server: string;
  /** The server's words. */
  readonly realm: string;
  /** Null for a proxy, which holds up every tab and the model. */
  readonly tabId: number | null;
  readonly inTask: boolean;
  /** Whether the server has just turned a sign-in down. */
  readonly rejected: boolean;
  /** The secret that holds a whole sign-in for this server, and the user name in it. */
  readonly saved: { readonly secret: string; readonly username: string } | null;
  /** The names of the server's other stored passwords. */
  readonly secrets: readonly string[];
}

/** Why something that the user tried in their own tab did not happen. */
export interface PageNotice {
  readonly tabId: number;
  /** It holds no page text. */
  readonly message: string;
  /** The recipients of a `mailto:` link, which are the page's words. */
  readonly mailTo: string | null;
}

export interface PromptState {
  readonly signInPrompts: readonly SignInPrompt[];
  readonly pageNotice: PageNotice | null;
}
