/**
 * Which topics exist, how they are set, and which broker leads each partition.
 *
 * <p>The broker reads an unchanging {@link dev.logwright.broker.catalog.Cluster} and asks for a {@link
 * dev.logwright.broker.catalog.Change}. It does not know who decides. Here that is the broker itself, which leads
 * everything and keeps the list in a file. Kafka has no such mode: even a single broker asks a controller.
 *
 * <p>Start with {@code Catalog}, and then read {@code StandaloneCatalog}, and {@code Draft}, which judges each change.
 */
@NullMarked
package dev.logwright.broker.catalog;

import org.jspecify.annotations.NullMarked;
