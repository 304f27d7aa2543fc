import type { Verb } from './language.ts';

/** Words of paths, keys and operation names that are unmistakably imperative. Written as in a `Language`. */
export const COMMAND_WORDS: Readonly<Partial<Record<Verb, string>>> = {
  pay: `pay, transfer, withdraw, donate, buy, remit, send|move money|funds|payment, place|submit|confirm|create|complete order,
    make|submit|confirm|create|execute|capture payment|charge|payout|purchase|refund, complete|confirm checkout`,
  delete: `delete, del, remove, rm, destroy, erase, wipe, purge, expunge, truncate, deactivate, uninstall, discard, unpublish,
    close|terminate account, account close, empty trash|folder|bin, clear all|history|data, drop table|database, move to trash,
    löschen, entfernen, supprimer, eliminar, borrar, elimina, excluir, verwijderen`,
  grant: `grant, revoke, promote, demote, ban, unban, unshare, impersonate, deauthorize, transfer ownership|owner,
    add|set|change|assign|update|make role|roles|admin|owner|member|collaborator|permission|permissions|forwarding,
    set|change|update password, make public, enable|disable 2 fa, enable|disable mfa|totp|forwarding, rotate|regenerate key|token|secret,
    rotate|regenerate|create|generate api|access key|token`,
  cancel: 'cancel, unsubscribe, terminate, unfollow, opt out',
  send: 'send, resend',
  publish: 'publish, retweet, add|create|submit comment|post|review',
  subscribe: 'subscribe',
  'sign-out': 'log|sign out|off',
  save: 'save, reset, revert, rollback, restore, rename, undelete, disable, enable, mark read|unread|spam|as',
  submit: 'approve, accept, confirm, verify, reject, upvote, downvote',
};

/** Words that name a write in a request that is one, but also name pages and lists. */
export const TOPIC_WORDS: Readonly<Partial<Record<Verb, string>>> = {
  pay: `payment, payments, transfers, withdrawal, withdrawals, checkout, purchase, purchases, order, orders, charge, charges,
    payout, payouts, refund, refunds, donation, donations, wire, tip, bid, topup, top up, sell, trade`,
  delete: 'deletion, removal, trash, clear, drop, deactivation, unlink, factory reset',
  grant: `share, shares, sharing, invite, invites, invitation, invitations, role, roles, permission, permissions, acl, authorize,
    authorise, collaborator, collaborators, forwarding, auto forward, ownership, block, unblock, suspend, reset password,
    password reset|change, api key|keys, access token|tokens, webhook, webhooks, visibility`,
  cancel: 'cancellation, cancelled, canceled, void',
  send: 'forward, reply, compose, message, messages, mail, sms, contact, notify, dm',
  publish: 'published, post, posts, comment, comments, tweet, tweets, review, reviews, statuses, deploy',
  upload: 'upload, uploads, attach, attachment, attachments, import',
  book: 'book, booking, bookings, reserve, reservation, reservations, appointment, appointments',
  subscribe: 'subscription, subscriptions, register, sign up, enroll, enrol, join, follow, newsletter',
  'sign-in': 'log|sign in|on, authenticate',
  save: 'update, edit, create, add, set, change, modify, move, mark, archive, draft, drafts, insert, upsert, merge, reset, toggle',
  submit: 'submit, confirm, apply, accept, vote, returns, claims, disputes, complaints, rsvp, checkin',
};
