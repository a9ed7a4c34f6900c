/**
 * Settings: text that a person typed, checked once and then read as typed values. Names, meanings and defaults are
 * Kafka's. A topic's own value comes first, then the broker's default for all topics, then the built-in one.
 *
 * <p>Start with {@code Setting}. {@code TopicSettings} lists a topic's, and {@code TopicConfig} holds their values.
 *
 * <p>Kafka has many more topic settings. One that Logwright would not act on is refused, never quietly stored.
 */
@NullMarked
package dev.logwright.broker.settings;

import org.jspecify.annotations.NullMarked;
