export const QUESTION_EVENT = 'listeners-question';
export const ANSWER_EVENT = 'listeners-answer';
