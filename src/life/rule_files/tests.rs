//! Tests of finding, listing and installing rules.
