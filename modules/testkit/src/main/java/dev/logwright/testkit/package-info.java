/** What every test in the project shares, whether it runs under Maven, an IDE or {@code logwright check}. */
@NullMarked
package dev.logwright.testkit;

import org.jspecify.annotations.NullMarked;
