/**
 * The one place where a broker is put together from the parts that the chapters build.
 *
 * <p>Start at the constructor of {@code Server}. {@code Handlers} lists the requests that it serves, and its {@code Mode}
 * is all that differs between a broker that is alone and one in a cluster.
 */
@NullMarked
package dev.logwright.server;

import org.jspecify.annotations.NullMarked;
