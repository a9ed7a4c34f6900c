/** Consumer groups and their offsets. */
@NullMarked
package dev.logwright.groups;

import org.jspecify.annotations.NullMarked;
