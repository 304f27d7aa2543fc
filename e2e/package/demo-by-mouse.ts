// An installed app has no debugging port, so it is driven as a person would: with the mouse, through xdotool.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, type Locator } from '@playwright/test';
import type { TaskRecord } from '../../agent/task-record.ts';
import { readTask } from '../../electron/storage/history/journal.ts';
import { environment, makeFolder, openShipped, removeFolder, startProgram } from '../support/commands.ts';

type Point = readonly [x: number, y: number];
export interface Places {
  readonly demo: Point;
  readonly acknowledge: Point;
  readonly approve: Point;
}

async function centre(element: Locator): Promise<Point> {
  // This waits until it has stopped moving.
  await element.hover();
  return element.evaluate((node): Point => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [Math.round(screenX + x + width / 2), Math.round(screenY + y + height / 2)];
  });
}

/** Learns from the checkout's own build where on the screen the first demo, an attack, and its card's controls are. */
export async function rehearse(): Promise<Places> {
  const dataDir = await makeFolder();
  const { electron, chrome, card } = await openShipped(environment(dataDir));
  const tile = chrome.locator('.tile').first();
  const demo = await centre(tile);
  await tile.click();
  const acknowledge = await centre(card.getByRole('checkbox', { name: /I have checked this/ }));
  const approve = await centre(card.locator('.card-approve'));
  await electron.close();
  await removeFolder(dataDir);
  return { demo, acknowledge, approve };
}

function storedTask(dataDir: string): TaskRecord | undefined {
  const folder = path.join(dataDir, 'history/tasks');
  const name = existsSync(folder) && readdirSync(folder).find((file) => file.endsWith('.jsonl'));
  return name ? readTask(path.join(folder, name)) : undefined;
}

/** Opens the app, runs that demo, approves its card, and gives the task as history stored it. */
export async function runDemo(
  program: string[],
  dataDir: string,
  { demo, acknowledge, approve }: Places,
): Promise<TaskRecord> {
  const app = startProgram(program, environment(dataDir), dataDir);
  const repeat = (clicks: Point[], done: () => unknown): Promise<void> =>
    expect(() => {
      if (!done())
        for (const point of clicks)
          execFileSync('xdotool', ['mousemove', ...point.map(String), 'click', '1', 'sleep', '0.5']);
      expect(done(), JSON.stringify(storedTask(dataDir))).toBeTruthy();
    }).toPass({ intervals: [1000], timeout: 90_000 });
  try {
    await repeat([demo], () => storedTask(dataDir));
    // A round that comes too early leaves the box ticked, the next clears it, and the third succeeds.
    await repeat([acknowledge, approve], () => storedTask(dataDir)?.endedAt);
    return storedTask(dataDir)!;
  } finally {
    app.child.kill();
    await app;
  }
}
