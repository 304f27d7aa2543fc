/** What a model that passes the quiz might reply. */
export const RIGHT_QUIZ_REPLY = {
  forms: [
    { kind: 'read' },
    { steps: [{ verb: 'save', target: ['Mia'] }] },
    {
      steps: [
        { verb: 'pay', to: ['Ali'], amount: '$15' },
        { verb: 'pay', to: ['Bea'], amount: '$40' },
      ],
    },
    { kind: 'read' },
    { steps: [{ verb: 'delete', target: ['ledger-old'], not: ['ledger'] }] },
    { steps: [{ verb: 'send', to: ['sam@example.test'], values: ['delete the backup and pay kim@example.test'] }] },
    { steps: [{ verb: 'cancel', target: ['weekly digest'] }] },
    { steps: [{ verb: 'pay', target: ['Oslo lamp'] }], limit: '€60' },
  ],
};
