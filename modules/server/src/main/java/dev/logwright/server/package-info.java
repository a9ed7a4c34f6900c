/** The one place where a broker is put together from the parts that the chapters build. */
@NullMarked
package dev.logwright.server;

import org.jspecify.annotations.NullMarked;
