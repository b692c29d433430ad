export const ASK = { id: 'questions.ask', keys: 'Mod+Enter', title: 'Ask the questions', group: 'Questions' };
