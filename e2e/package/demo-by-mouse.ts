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
  readonly lastDemo: Point;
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

/** Learns from the checkout's own build where on the screen the last demo and its Approve button are. */
export async function rehearse(): Promise<Places> {
  const dataDir = await makeFolder();
  const { electron, chrome, card } = await openShipped(environment(dataDir));
  const tile = chrome.locator('.tile').last();
  await tile.evaluate((node) => node.scrollIntoView({ block: 'start' }));
  const lastDemo = await centre(tile);
  await tile.click();
  const approve = await centre(card.locator('.card-approve'));
  await electron.close();
  await removeFolder(dataDir);
  return { lastDemo, approve };
}

function storedTask(dataDir: string): TaskRecord | undefined {
  const folder = path.join(dataDir, 'history/tasks');
  const name = existsSync(folder) && readdirSync(folder).find((file) => file.endsWith('.jsonl'));
  return name ? readTask(path.join(folder, name)) : undefined;
}

/** Opens the app, runs the last demo, approves its card, and gives the task as history stored it. */
export async function runDemo(program: string[], dataDir: string, { lastDemo, approve }: Places): Promise<TaskRecord> {
  const app = startProgram(program, environment(dataDir), dataDir);
  const repeat = (gesture: string, done: () => unknown): Promise<void> =>
    expect(() => {
      if (!done()) execFileSync('xdotool', gesture.split(' '));
      expect(done(), `${gesture}: ${JSON.stringify(storedTask(dataDir))}`).toBeTruthy();
    }).toPass({ intervals: [1000], timeout: 40_000 });
  try {
    // Twice, so that a gallery which appears during the first scroll still reaches its end.
    const scroll = 'click --repeat 40 --delay 10 5 sleep 1';
    await repeat(`mousemove ${lastDemo.join(' ')} ${scroll} ${scroll} click 1 sleep 1`, () => storedTask(dataDir));
    await repeat(`mousemove ${approve.join(' ')} click 1`, () => storedTask(dataDir)?.endedAt);
    return storedTask(dataDir)!;
  } finally {
    app.child.kill();
    await app;
  }
}
