/**
 * From a {@code server.properties} to the values that a broker runs on.
 *
 * <p>A file written for Apache Kafka should start a broker, so every key falls into one of four kinds. A setting that
 * we honour is checked. One that only tunes Kafka's insides is noted and ignored. One that promises security is refused,
 * because starting without it would break that promise in silence. Anything else is probably a typing mistake, and gets a
 * warning.
 */
@NullMarked
package dev.logwright.server.settings;

import org.jspecify.annotations.NullMarked;
