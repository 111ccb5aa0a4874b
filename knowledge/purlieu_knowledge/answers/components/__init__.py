"""The sentences, sections and selection rules from which the answer builders assemble an `Answer`."""
