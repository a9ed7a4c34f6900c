/**
 * The three requests that a broker makes of the controller: {@code Poll} for its decisions, {@code Report} with the
 * broker's news, and {@code Forward} with its clients' changes. None is advertised to clients, and each carries the
 * cluster's secret.
 *
 * <p>On ZooKeeper, Kafka's controller pushes its decisions to brokers, and has to track what each has missed. Here
 * brokers pull, as they do in KRaft: a broker says what it has, and gets the rest.
 */
@NullMarked
package dev.logwright.coordination.message;

import org.jspecify.annotations.NullMarked;
