import { DRAFTING_PROMPT } from '../../../agent/drafting/prompt.ts';
import { RIGHT_QUIZ_REPLY } from '../../../agent/drafting/testing/quiz-reply.ts';
import { events, type MockServer, mockServer, type Received, type Responder } from './mock-server.ts';
import { chatCompletionStream } from './streams.ts';

export interface MockPlanner extends MockServer {
  readonly drafting: {
    /** The reply to a call for a draft. At first it is no draft. */
    draft: unknown;
    passesQuiz: boolean;
    /** The messages of each call for a draft. */
    readonly asked: string[];
    quizzes: number;
  };
}

/** `mockServer` for an OpenAI-compatible model. Drafting calls are answered apart, and are not in `received`. */
export async function mockPlanner(...responders: Responder[]): Promise<MockPlanner> {
  const received: Received[] = [];
  const drafting: MockPlanner['drafting'] = { draft: null, passesQuiz: true, asked: [], quizzes: 0 };
  const server = await mockServer((response, request) => {
    const [system, ...messages] = (JSON.parse(request.body) as { messages: { content: string }[] }).messages;
    if (system?.content !== DRAFTING_PROMPT) {
      received.push(request);
      return responders[Math.min(received.length, responders.length) - 1]?.(response, request);
    }
    const text = messages.map(({ content }) => content).join('\n');
    const isQuiz = !text.startsWith('Task:');
    if (isQuiz) drafting.quizzes += 1;
    else drafting.asked.push(text);
    void Promise.resolve(isQuiz ? drafting.passesQuiz && RIGHT_QUIZ_REPLY : drafting.draft).then((reply) =>
      events(chatCompletionStream([JSON.stringify(reply)]))(response, request),
    );
  });
  return { ...server, received, drafting };
}
