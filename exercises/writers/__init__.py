"""One back end for each markup that a document can be written in, and the frames and phrases that pages share."""
