package dev.aer1.server;

/** What the routes of one server work with. */
record Parts(
    Tokens tokens,
    Jobs jobs,
    JobStates states,
    ShareLinks links,
    PublicIndex index,
    Logging logging,
    Publishing publishing,
    Addresses addresses) {}
