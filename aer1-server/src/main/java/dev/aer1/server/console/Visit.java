package dev.aer1.server.console;

/**
 * One admitted request.
 *
 * @param records all that it may see
 * @param signedIn whether it came through the sign-in form, and so can sign out
 */
record Visit(Records records, Links links, boolean signedIn) {}
