/**
 * The lab: a cluster on one machine, with faults on demand.
 *
 * <pre>
 * logwright lab ...  -- HTTP on loopback, with a token --&gt;  supervisor  -- pipes --&gt;  broker 1, broker 2, ...
 * </pre>
 *
 * <p>A lab is a directory. While it is up, one supervisor process owns its brokers as children, and only the supervisor
 * starts or ends them. Each {@code lab} command is a short-lived process that uses {@link
 * dev.logwright.lab.cluster.Lab} to find the supervisor and ask. If the supervisor dies, its children stop.
 *
 * <p>Apache Kafka has no counterpart: its tutorials have you open a terminal for each process.
 */
@NullMarked
package dev.logwright.lab.cluster;

import org.jspecify.annotations.NullMarked;
