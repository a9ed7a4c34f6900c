/** {@code logwright demo}: chooses a demo, says whose classes it runs, and points to the next exercise. */
@NullMarked
package dev.logwright.cli.demo;

import org.jspecify.annotations.NullMarked;
