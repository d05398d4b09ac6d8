/** What JDBC demands beyond the driver's work: its hundreds of other methods, its fixed answers, and its exceptions. */
package io.tilefuse.jdbc.plumbing;
