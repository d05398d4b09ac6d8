/** Facts about operator trees that several passes need: affine forms, value ranges and costs. Nothing is changed here. */
package io.tilefuse.optimizer.analysis;
