import type { ModelSettings } from '../../agent/planner/model-settings.ts';

/** The default embedded model's file. Sizes are in bytes. */
export interface ModelDownload {
  readonly name: string;
  readonly size: number;
  readonly received: number;
  readonly status: 'absent' | 'downloading' | 'verifying' | 'paused' | 'ready';
  readonly error: string | null;
}

export interface LocalServer {
  readonly name: string;
  readonly url: string;
  readonly models: readonly string[];
}

export interface ModelState {
  readonly model: {
    /** The name of the model that a task would use; null while none is ready. */
    readonly label: string | null;
    /** The environment names a model, which wins over the settings. */
    readonly fromEnvironment: boolean;
    /** What is wrong with the environment's choice. */
    readonly problem: string | null;
    readonly settings: ModelSettings | null;
    /** Whether a key is stored for these settings. The key itself never reaches the chrome. */
    readonly hasKey: boolean;
    readonly download: ModelDownload;
  };
}
