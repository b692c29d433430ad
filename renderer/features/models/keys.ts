export const ADD_MODEL = { id: 'models.add', keys: 'N', title: 'Add a model', group: 'Models' };
