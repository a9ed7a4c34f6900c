/** What the rest of a broker needs from coordination. */
@NullMarked
package dev.logwright.coordination;

import org.jspecify.annotations.NullMarked;
