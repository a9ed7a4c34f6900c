package dev.logwright.groups;

import org.jspecify.annotations.Nullable;

/**
 * Who the sender of a request says that it is.
 *
 * @param generationId negative if it claims to be in none
 * @param memberId empty if it claims to be no member
 * @param instanceId null unless it is a static member, and its version of the request can say so
 */
record Claim(int generationId, String memberId, @Nullable String instanceId) {}
