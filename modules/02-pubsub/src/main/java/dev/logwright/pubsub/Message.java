package dev.logwright.pubsub;

import org.jspecify.annotations.Nullable;

/**
 * What a producer publishes.
 *
 * @param key what the message is about, such as an account, or null if its order does not matter; the empty string is a
 *     key like any other
 * @param value what the message says
 */
public record Message(@Nullable String key, String value) {}
