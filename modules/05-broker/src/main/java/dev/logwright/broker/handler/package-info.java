/**
 * One class for each kind of request. A handler takes the request apart, asks the partitions or the catalog, and puts
 * the response together. The decisions worth a closer look have classes of their own: {@code ProduceValidation}, {@code
 * FetchLimits} and {@code MetadataAnswer}.
 *
 * <p>Start with {@code MetadataHandler}, {@code ProduceHandler} and {@code FetchHandler}. The rest are much alike.
 * The 0 in most responses is the throttle time, since no client is ever slowed on purpose.
 *
 * <p>Kafka's fetch sessions, which save repeating a long list of partitions, are optional and left out. A broker's own
 * settings can be read but not changed while it runs.
 */
@NullMarked
package dev.logwright.broker.handler;

import org.jspecify.annotations.NullMarked;
